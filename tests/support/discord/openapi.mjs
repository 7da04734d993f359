// Validates requests against Discord's own OpenAPI description, where the test data holds a copy.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

const LARGEST = [
  ["put", "/applications/{application_id}/commands"],
  ["post", "/interactions/{interaction_id}/{interaction_token}/callback"],
  ["post", "/channels/{channel_id}/messages"],
];

function validator(Ajv, description) {
  const ajv = new Ajv({
    strict: false,
    validateFormats: false,
    validateSchema: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  ajv.addSchema({ components: description.components }, "discord");
  const templates = Object.keys(description.paths)
    .map((name) => ({
      name,
      pattern: new RegExp(`^${name.replace(/\{\w+\}/g, "[^/]+")}$`),
      holes: name.split("{").length,
    }))
    .sort((a, b) => a.holes - b.holes);
  const compiled = new Map();
  const compile = (schema) => {
    if (!compiled.has(schema))
      compiled.set(schema, ajv.compile(JSON.parse(JSON.stringify(schema).replaceAll('"#/', '"discord#/'))));
    return compiled.get(schema);
  };
  const schemaOf = (operation) => operation.requestBody?.content["application/json"]?.schema;
  // These take a second or more, which in the middle of a test would look like a Discord that had hung.
  for (const [method, path] of LARGEST) compile(schemaOf(description.paths[path][method]));
  return ({ method, path, query, body }) => {
    const item = description.paths[templates.find(({ pattern }) => pattern.test(path))?.name];
    const operation = item?.[method.toLowerCase()];
    if (!operation) return "no such operation";
    const stray = [...query.keys()].find((key) => !operation.parameters?.some(({ name }) => name === key));
    if (stray) return `no query parameter ${stray}`;
    const schema = schemaOf(operation);
    if (!schema) return body === undefined ? null : "this operation takes no body";
    const validate = compile(schema);
    return validate(body) ? null : ajv.errorsText(validate.errors.slice(0, 8));
  };
}

async function load() {
  const file = join(process.env.CHANCELLOR_TEST_DATA ?? "", "discord", "openapi.json");
  const ajv =
    process.env.CHANCELLOR_TEST_DATA && existsSync(file) && (await import("ajv/dist/2020.js").catch(() => null));
  if (ajv) return validator(ajv.default, JSON.parse(readFileSync(file, "utf8")));
  console.error("SKIPPED: OpenAPI validation needs $CHANCELLOR_TEST_DATA/discord/openapi.json and `npm ci`");
  return null;
}

let loading;

/** Resolves to a function from a request to its fault or null; or to null, loudly, when it cannot validate. */
export function loadOpenApi() {
  return (loading ??= load());
}
