import { ERROR_STATUS } from '../platform/errors';
import { VERSION } from '../platform/installation';
import { jsonSchemaOf } from '../platform/registry/input';
import type { Operation } from '../platform/registry/operation';

const FAILURE_SCHEMA = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'message', 'fix'],
      properties: {
        code: { type: 'string', enum: Object.keys(ERROR_STATUS) },
        message: { type: 'string', description: 'What went wrong.' },
        fix: { type: 'string', description: 'What to do about it.' },
      },
    },
  },
};

/** The OpenAPI 3.1 description of `/v1`. */
export function describeApi(operations: readonly Operation[]): object {
  return {
    openapi: '3.1.0',
    info: {
      title: 'Cairn',
      version: VERSION,
      description: 'A shared memory for coding agents, on your own machine.',
    },
    servers: [{ url: '/' }],
    security: [{ token: [] }],
    paths: Object.fromEntries(
      operations.map((operation) => [`/v1/${operation.name}`, { post: describe(operation) }]),
    ),
    components: {
      securitySchemes: {
        token: { type: 'http', scheme: 'bearer', description: "In server.json in Cairn's home." },
      },
      schemas: { Failure: FAILURE_SCHEMA },
    },
  };
}

function describe({ name, description, audience, input }: Operation): object {
  const failure = { 'application/json': { schema: { $ref: '#/components/schemas/Failure' } } };
  return {
    operationId: name,
    description,
    tags: [audience],
    requestBody: { content: { 'application/json': { schema: jsonSchemaOf(input) } } },
    responses: {
      200: {
        description: 'The result, or its compact form for "Accept: text/plain".',
        content: {
          'application/json': { schema: { type: 'object' } },
          'text/plain': { schema: { type: 'string' } },
        },
      },
      '4XX': { description: 'Bad input, or a refusal.', content: failure },
      '5XX': { description: "A fault of Cairn's.", content: failure },
    },
  };
}
