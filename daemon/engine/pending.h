/* Temporary: lets the program link before chat and the Matrix adapter exist. */
#pragma once

#pragma weak games_section
#pragma weak limits_section
#pragma weak chat_commands
#pragma weak throttle_new
#pragma weak throttle_free
#pragma weak chat_may_answer
#pragma weak chat_hear
#pragma weak chat_apologise
#pragma weak chat_delivered
#pragma weak chat_ring
#pragma weak chat_work
#pragma weak chat_finish
#pragma weak chat_suggest
#pragma weak chat_actions
