// Writes a tree in the layout of ../syntax-tree.ts. It visits what a TSTreeCursor visits, but
// hands fields down as it goes where the cursor climbs to find each one.

enum {
  FIELD_SHIFT = 16,
  NAMED_FLAG = 1 << 28,
  MISSING_FLAG = 1 << 29,
  HAS_ERROR_FLAG = 1 << 30,
  BYTES_PER_UNIT = 2,
};

typedef struct {
  int32_t tag, start, end, after, parent;
} FlatNode;

// A subtree whose children are being visited. It may be hidden, as repetitions are.
typedef struct {
  Subtree subtree;
  uint32_t next_child;
  // Comments and other extras take no place in the grammar's rule.
  uint32_t place_in_rule;
  // The byte at which the next child's leading white space begins.
  uint32_t offset;
  // The nearest visible node: this one, or one above it.
  int32_t owner;
  // The field of a hidden subtree passes to its children.
  TSFieldId field;
  bool visible;
} Frame;

static inline TSFieldId field_at(const TSLanguage *language, const Frame *frame) {
  const TSFieldMapEntry *entry, *end;
  ts_language_field_map(language, frame->subtree.ptr->production_id, &entry, &end);
  for (; entry < end; entry++) {
    if (!entry->inherited && entry->child_index == frame->place_in_rule) return entry->field_id;
  }
  return frame->field;
}

static inline int32_t tag_of(const TSLanguage *language, Subtree subtree, TSSymbol alias) {
  TSSymbol symbol = alias ? alias : ts_subtree_symbol(subtree);
  bool named = alias ? ts_language_symbol_metadata(language, alias).named : ts_subtree_named(subtree);
  // Tree-sitter gives a stray character no error cost of its own.
  bool has_error = ts_subtree_error_cost(subtree) > 0 || symbol == ts_builtin_sym_error;
  return ts_language_public_symbol(language, symbol) | (named ? NAMED_FLAG : 0) |
         (ts_subtree_missing(subtree) ? MISSING_FLAG : 0) | (has_error ? HAS_ERROR_FLAG : 0);
}

static inline FlatNode flat_node(int32_t tag, Subtree subtree, uint32_t offset, int32_t parent) {
  uint32_t start = offset + ts_subtree_padding(subtree).bytes;
  uint32_t end = start + ts_subtree_size(subtree).bytes;
  return (FlatNode){tag, start / BYTES_PER_UNIT, end / BYTES_PER_UNIT, 0, parent};
}

static inline uint32_t node_count(const TSTree *tree) {
  return ts_subtree_visible_descendant_count(tree->root) + 1;
}

// Fills at most `node_count(tree)` nodes, and returns how many.
static int32_t flatten(const TSTree *tree, FlatNode *nodes) {
  const TSLanguage *language = tree->language;
  const int32_t capacity = node_count(tree);
  int32_t count = 0;
  nodes[count++] = flat_node(tag_of(language, tree->root, 0), tree->root, 0, -1);

  Array(Frame) frames = array_new();
  array_push(&frames, ((Frame){.subtree = tree->root, .visible = true}));
  while (frames.size > 0) {
    Frame *frame = array_back(&frames);
    if (frame->next_child == ts_subtree_child_count(frame->subtree) || count == capacity) {
      if (frame->visible) nodes[frame->owner].after = count;
      frames.size--;
      continue;
    }

    Subtree child = ts_subtree_children(frame->subtree)[frame->next_child++];
    Frame below = {.subtree = child, .offset = frame->offset, .owner = frame->owner};
    frame->offset += ts_subtree_padding(child).bytes + ts_subtree_size(child).bytes;
    TSSymbol alias = 0;
    if (!ts_subtree_extra(child)) {
      alias = ts_language_alias_at(language, frame->subtree.ptr->production_id, frame->place_in_rule);
      below.field = field_at(language, frame);
      frame->place_in_rule++;
    }

    if (alias || ts_subtree_visible(child)) {
      int32_t tag = tag_of(language, child, alias) | below.field << FIELD_SHIFT;
      nodes[count] = flat_node(tag, child, below.offset, frame->owner);
      nodes[count].after = count + 1;
      below = (Frame){.subtree = child, .offset = below.offset, .owner = count++, .visible = true};
    }
    if (ts_subtree_visible_child_count(child) > 0) array_push(&frames, below);
  }
  array_delete(&frames);
  return count;
}
