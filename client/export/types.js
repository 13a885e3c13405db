// Writes solver.d.ts from solver.proto, whose layout `buf format` fixes.

const NUMBERS = ['int32', 'uint32', 'sint32', 'fixed32', 'sfixed32', 'float', 'double'];
const WIDE_NUMBERS = ['int64', 'uint64', 'sint64', 'fixed64', 'sfixed64'];
const TEXTS = ['string', 'bytes', 'google.protobuf.Duration'];

/**
 * @typedef {{name: string, request: string, response: string, streams: boolean}} Method
 * @param {string} proto
 * @returns {Method[]}
 */
export function methodsIn(proto) {
  const declarations = proto.matchAll(/rpc (\w+)\((?:stream )?(\w+)\) returns \((stream )?(\w+)\)/g);
  return Array.from(declarations, ([, name, request, stream, response]) => ({ name, request, response, streams: Boolean(stream) }));
}

/** @param {string} type */
function typeFor(type) {
  if (NUMBERS.includes(type)) return 'number';
  if (WIDE_NUMBERS.includes(type)) return 'Int64';
  if (TEXTS.includes(type)) return 'string';
  if (type.startsWith('map<')) return 'Record<string, string>';
  return type === 'bool' ? 'boolean' : type;
}

/** @param {string} comment Its lines begin with slashes. */
function documentation(comment) {
  const text = comment.replace(/^\s*\/\/ ?/gm, '').trim().replaceAll('\n', ' ').replaceAll('*/', '* /');
  return text ? `/** ${text} */ ` : '';
}

/** @param {string} body */
function fieldsIn(body) {
  const fields = body.matchAll(/((?:^ +\/\/.*\n)*)^ +(repeated |optional )?(map<.*>|[\w.]+) (\w+) = \d+;/gm);
  return Array.from(fields, ([, comment, label, type, name]) => {
    const camelCase = name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
    return `  ${documentation(comment)}${camelCase}?: ${typeFor(type)}${label === 'repeated ' ? '[]' : ''};\n`;
  });
}

/** @param {string} proto */
export function typesFor(proto) {
  const blocks = proto.matchAll(/((?:^\/\/.*\n)*)^(message|enum) (\w+) \{(\}|.*(?:\n.*)*?\n\})/gm);
  const types = Array.from(blocks, ([, comment, kind, name, body]) => {
    const values = Array.from(body.matchAll(/^ +(\w+) = /gm), ([, value]) => `'${value}'`);
    const definition = kind === 'enum' ? `type ${name} = ${values.join(' | ')};` : `interface ${name} {\n${fieldsIn(body).join('')}}`;
    return `${documentation(comment)}\nexport ${definition}\n`;
  });
  const methods = methodsIn(proto).map(({ name, request, response, streams }) =>
    `  ${name}: { request: ${request}; message: ${response}; answer: ${response}${streams ? '[]' : ''} };\n`);
  return `/** A string in a response, since it may be too large for a number. */
export type Int64 = string | number;

${types.join('\n')}
export interface Methods {
${methods.join('')}}

/** A call that fails rejects with this. */
export interface CallError extends Error {
  /** Such as "invalid_argument". */
  code: string;
}

export interface LoadedSolver {
  /** A method that streams gives an array of its messages. \`onMessage\` sees each as it comes. */
  call<Name extends keyof Methods>(
    method: Name,
    request?: Methods[Name]['request'],
    options?: { signal?: AbortSignal; onMessage?: (message: Methods[Name]['message']) => void },
  ): Promise<Methods[Name]['answer']>;

  /** Aborts every call, and frees the memory. */
  close(): void;
}

/** The limits are in bytes: for one search, and for all the tables. */
export function load(options?: { maxMemory?: number; maxTableMemory?: number }): Promise<LoadedSolver>;
`;
}
