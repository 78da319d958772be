/** One thing that a file says about HTTP. `R` refers to a router, a client or a handler. */
export interface HttpSite<R = number> {
  role:
    | 'endpoint'
    /** An outbound call. */
    | 'request'
    /** `router` has this prefix or base URL of its own. With no router, its whole framework has. */
    | 'prefix'
    /** `target` is served under `router`, at `path`. */
    | 'mount'
    /** The same, but `path` replaces the target's own prefix. */
    | 'remount'
    /** A framework runs the symbol for something other than a request. */
    | 'command'
    | 'handler'
    /** A runtime or generated code calls the symbol, which starts no flow of its own. */
    | 'callback'
    /** A constant that holds a URL or a path. `method` is its name. */
    | 'address'
    /** Each folder below the one in `method` adds its name to `path`, for routers with no mount. */
    | 'folder';
  framework: string;
  /** An index into the file's symbols: the endpoint itself, or else whatever holds the site. */
  symbol: number;
  line: number;
  /** In upper case; `ANY` when the site does not say. */
  method: string;
  /** As written, with `{name}` for what is only known at run time. */
  path: string;
  router?: R;
  /** An endpoint's handler, or the router that is mounted. */
  target?: R;
  /**
   * The pieces of `path` that stand for constants. One that ends in `?}` is dropped unless it leads
   * to text. Any other then gets `UNKNOWN_PART` before it, except in a request.
   */
  holes?: [hole: string, value: R][];
}

export const ANY_METHOD = 'ANY';

/** What a name that holds a URL, or a part of one, tends to contain. */
export const ADDRESS_NAME = /ur[li]|base|prefix|api|path|route|endpoint/i;

export const HTTP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'] as const;

/** Routers and clients are unnamed objects, told from others by this start to their name. */
export const ROUTER_NAME = '[router';

/** The router of a base class, whose routes are served only where it is mounted. */
export const BASE_ROUTER_NAME = `${ROUTER_NAME} of a base`;

/** Comes before a `{name}` that is no parameter of a route, but a part that could not be read. */
export const UNKNOWN_PART = '$';
