import { z } from 'zod';
import type { Source } from '../provenance';

/** Who is asking, as far as the transport knows. */
export interface Caller {
  transport: 'mcp' | 'http' | 'window' | 'internal';
  /** The client's working folder, which picks the repository when the input names none. */
  cwd?: string;
  /** The agent behind the transport, for notices and signs of life when the input names none. */
  agentId?: string;
  /** Its session, where Cairn can tell. Its calls then need neither `session_id` nor `agent_id`. */
  sessionId?: string;
  /** Set when a subagent of that session calls, as is the next. */
  subagentId?: string;
  /** The parent's notices wait for the parent, also where a subagent works under its name. */
  parentAgentId?: string;
  /** The name that an MCP client gave itself. */
  client?: string;
  /** Set for the `cairn` command in a shell that is not an agent's. */
  isPerson?: boolean;
  /** Whether it gets the answer as compact text, and not as JSON. */
  readsText?: boolean;
  /** Aborts when the client has gone away. */
  signal?: AbortSignal;
}

export const commonInput = {
  repo_id: z.string().min(1).optional().describe('A repository id, or a path inside one.'),
  agent_id: z.string().min(1).optional(),
  session_id: z.string().min(1).optional(),
};

type InputSchema<Shape extends z.ZodRawShape> = z.ZodObject<
  Omit<typeof commonInput, keyof Shape> & Shape
>;

/** One thing that Cairn can do. Every transport, schema and reference derives from this. */
export interface Operation<
  Services = never,
  Name extends string = string,
  Input extends z.ZodObject = z.ZodObject,
  Result = unknown,
> {
  name: Name;
  /** Says when to use it. */
  description: string;
  /** `core` and `agent` are MCP tools, `core` also in the short list. `window` is never listed. */
  audience: 'core' | 'agent' | 'window';
  /** The heading that `more_tools` lists it under. */
  topic?: string;
  effect: 'reads' | 'writes' | 'destroys';
  /** Whether repeating a call changes nothing more. */
  idempotent: boolean;
  input: Input;
  /** The arguments, or `argument.field`s, whose words it stores. A credential in one is refused. */
  prose?: readonly string[];
  /** The arguments that it needs unmasked, and never stores. */
  verbatim?: readonly string[];
  /** The stores whose text it gives, besides those that its lists and notes show by name. */
  quotes?: readonly Source[];
  run(input: z.output<Input>, services: Services, caller: Caller): Result | Promise<Result>;
  /** The compact form that agents and the command line read. */
  toText(result: Result, input: z.output<Input>): string;
  /** For an answer that promises a size. Notices that would break it wait for the next. */
  maxBytes?(input: z.output<Input>): number | undefined;
}

interface Declaration<Services, Name extends string, Shape extends z.ZodRawShape, Result> {
  name: Name;
  description: string;
  audience?: Operation['audience'];
  effect: Operation['effect'];
  idempotent?: boolean;
  input: Shape;
  prose?: readonly string[];
  verbatim?: readonly string[];
  quotes?: readonly Source[];
  run: (
    input: z.output<InputSchema<Shape>>,
    services: Services,
    caller: Caller,
  ) => Result | Promise<Result>;
  toText: (result: Result, input: z.output<InputSchema<Shape>>) => string;
  maxBytes?: (input: z.output<InputSchema<Shape>>) => number | undefined;
}

type DefineOperation<Services> = <Name extends string, Shape extends z.ZodRawShape, Result>(
  declaration: Declaration<Services, Name, Shape, Result>,
) => Operation<Services, Name, InputSchema<Shape>, Result>;

/** Gives a feature its `defineOperation`, typed with the services that its handlers need. */
export function operationsUsing<Services>(): DefineOperation<Services> {
  return <Name extends string, Shape extends z.ZodRawShape, Result>(
    declaration: Declaration<Services, Name, Shape, Result>,
  ) => ({
    audience: 'agent',
    idempotent: true,
    ...declaration,
    input: z.object({ ...commonInput, ...declaration.input }) as unknown as InputSchema<Shape>,
  });
}
