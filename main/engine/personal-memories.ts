import { rank, typeOf, type Brains, type PersonalMemories } from '../notes';
import { stringsOf } from '../platform/front-matter';

/** The brain, as team memory searches it and promotes from it. */
export function personalMemories(brains: Brains): PersonalMemories {
  return {
    async search({ repoId, root }, query, limit) {
      const { hits } = await rank(await brains.viewOf(repoId, root), query);
      return hits.slice(0, limit).map(({ document: { id, summary } }) => ({ id, summary }));
    },
    async read({ repoId, root }, id) {
      const view = await brains.viewOf(repoId, root);
      const document = view.require(id);
      const { fields } = document;
      const body = view.brainOf(document).bodyOf(document);
      return {
        id: document.id,
        name: stringsOf(fields.name)[0],
        description: typeof fields.description === 'string' ? fields.description : undefined,
        type: typeOf(fields) || document.type,
        body,
      };
    },
  };
}
