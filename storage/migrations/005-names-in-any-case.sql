-- Names ignore case in every script. SQL cannot fold case, so storage/fold_names.c rewrites the rows after this script.
SELECT 1;
