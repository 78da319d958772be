// Tree-sitter's parser, compiled into this addon as one unit. The other files here read its
// private structures, which is why package.json pins its version exactly.

#include "arena.h"

#define ts_malloc arena_malloc
#define ts_calloc arena_calloc
#define ts_realloc arena_realloc
#define ts_free arena_free

// No tree leaves its thread, so reference counts need no locked instructions.
#define TREE_SITTER_ATOMIC_H_
static inline size_t atomic_load(const volatile size_t *value) { return *value; }
static inline uint32_t atomic_inc(volatile uint32_t *count) { return ++*count; }
static inline uint32_t atomic_dec(volatile uint32_t *count) { return --*count; }

#include "get_changed_ranges.c"
#include "language.c"
#include "lexer.c"
#include "node.c"
#include "parser.c"
#include "stack.c"
#include "subtree.c"
#include "tree.c"
#include "tree_cursor.c"
#include "wasm_store.c"
