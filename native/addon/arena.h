// The memory of one parse. Tree-sitter makes a small allocation or two for each node; here they
// cost a few instructions, and the finished tree is dropped whole, with no walk to free it.

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// AddressSanitizer sees a chunk as one block, unless it is told which bytes are handed out.
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define READS_HEADERS __attribute__((no_sanitize_address))
#else
#define ASAN_POISON_MEMORY_REGION(start, bytes) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, bytes) ((void)0)
#define READS_HEADERS
#endif

enum {
  CHUNK_BYTES = 1 << 20,
  // Sizes up to this are rounded up to a whole word, and larger ones to a power of two.
  SMALL_WORDS = 64,
  SIZE_CLASSES = SMALL_WORDS + 64,
};

typedef struct Chunk {
  struct Chunk *previous;
  uint64_t words[];
} Chunk;

// Each block follows one word that holds its size class. A free block holds the next free one.
typedef struct {
  Chunk *chunks;
  uint64_t *next;
  size_t words_left;
  void *free_blocks[SIZE_CLASSES];
} Arena;

static _Thread_local Arena arena;

static inline size_t size_class_of(size_t bytes) {
  size_t words = bytes ? (bytes + 7) / 8 : 1;
  return words <= SMALL_WORDS ? words : SMALL_WORDS + (size_t)(64 - __builtin_clzll(words - 1));
}

static inline size_t words_in(size_t size_class) {
  return size_class <= SMALL_WORDS ? size_class : (size_t)1 << (size_class - SMALL_WORDS);
}

static void arena_grow(size_t words) {
  if (words < CHUNK_BYTES / 8) words = CHUNK_BYTES / 8;
  Chunk *chunk = malloc(sizeof(Chunk) + words * 8);
  // Tree-sitter cannot handle a failed allocation. The pool reports the file and starts afresh.
  if (!chunk) abort();
  chunk->previous = arena.chunks;
  arena.chunks = chunk;
  arena.next = chunk->words;
  arena.words_left = words;
  ASAN_POISON_MEMORY_REGION(chunk->words, words * 8);
}

READS_HEADERS static inline void *arena_malloc(size_t bytes) {
  size_t size_class = size_class_of(bytes);
  void *reused = arena.free_blocks[size_class];
  if (reused) {
    memcpy(&arena.free_blocks[size_class], reused, sizeof(void *));
    ASAN_UNPOISON_MEMORY_REGION(reused, bytes);
    return reused;
  }
  size_t words = 1 + words_in(size_class);
  if (words > arena.words_left) arena_grow(words);
  uint64_t *header = arena.next;
  arena.next += words;
  arena.words_left -= words;
  *header = size_class;
  ASAN_UNPOISON_MEMORY_REGION(header + 1, bytes);
  return header + 1;
}

static inline void *arena_calloc(size_t count, size_t bytes) {
  return memset(arena_malloc(count * bytes), 0, count * bytes);
}

READS_HEADERS static inline void arena_free(void *block) {
  if (!block) return;
  size_t size_class = ((uint64_t *)block)[-1];
  memcpy(block, &arena.free_blocks[size_class], sizeof(void *));
  arena.free_blocks[size_class] = block;
  ASAN_POISON_MEMORY_REGION(block, words_in(size_class) * 8);
}

READS_HEADERS static inline void *arena_realloc(void *block, size_t bytes) {
  if (!block) return arena_malloc(bytes);
  size_t capacity = words_in(((uint64_t *)block)[-1]) * 8;
  ASAN_UNPOISON_MEMORY_REGION(block, bytes < capacity ? bytes : capacity);
  if (bytes <= capacity) return block;
  void *larger = memcpy(arena_malloc(bytes), block, capacity);
  arena_free(block);
  return larger;
}

static void arena_clear(void) {
  while (arena.chunks) {
    Chunk *previous = arena.chunks->previous;
    free(arena.chunks);
    arena.chunks = previous;
  }
  arena = (Arena){0};
}
