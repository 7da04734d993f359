// Answers of the scripted homeserver other than "200 with this JSON".

export class Reply {
  /** Closes the connection without a word. */
  static hangUp = Object.assign(new Reply(), { send: (response) => response.destroy() });

  /** `body` is sent as it is if it is a string or a Buffer, and otherwise as JSON. */
  constructor(status, body, headers = {}) {
    Object.assign(this, { status, body, headers });
  }

  send(response) {
    const raw = typeof this.body === "string" || Buffer.isBuffer(this.body);
    response.writeHead(this.status, { "content-type": "application/json", ...this.headers });
    response.end(raw ? this.body : JSON.stringify(this.body));
  }
}

export const refusal = (status, errcode, fields = {}, headers = {}) =>
  new Reply(status, { errcode, error: "refused by the script", ...fields }, headers);
