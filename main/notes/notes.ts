import type { CheckoutRef } from '../code';
import { messageOf } from '../platform/errors';
import type { Caller } from '../platform/registry/operation';
import type { Anchors } from './anchors/anchors';
import type { BrainChoice, Brains } from './sources/brain/brains';
import type { Anchoring } from './sources/brain/memories/anchoring';
import type { BrainView } from './sources/brain/view';
import { NoteView, type Listing } from './view';

/** A source beside the brain. It knows its own format, and nothing of searching. */
export interface ListedSource {
  /** What messages call it. */
  readonly title: string;
  /** Without a checkout, only what belongs to no repository counts. */
  list(checkout: CheckoutRef | undefined, reader?: Caller): Listing | Promise<Listing>;
}

/** Every source of notes, as one. */
export class Notes {
  constructor(
    private readonly services: { brains: Brains; anchors: Anchors; anchoring: Anchoring },
    private readonly sources: readonly ListedSource[],
  ) {}

  /** The notes that a call means, up to date with the disk and with the code. */
  async view(choice: BrainChoice, caller: Caller): Promise<NoteView> {
    return this.around(await this.services.brains.view(choice, caller));
  }

  /** With a `reader`, only what is worth telling that client without its asking. */
  async viewOf(checkout: CheckoutRef | undefined, reader?: Caller): Promise<NoteView> {
    return this.around(await this.services.brains.viewOf(checkout?.repoId, checkout?.root), reader);
  }

  /** A source that fails is named, and the others still answer. */
  private async around(brains: BrainView, reader?: Caller): Promise<NoteView> {
    const { repo, root } = brains;
    const checkout = repo && root !== undefined ? { repoId: repo.id, root } : undefined;
    const listings = this.sources.map(async (source): Promise<Listing> => {
      try {
        return await source.list(checkout, reader);
      } catch (error) {
        return { problems: [{ path: source.title, message: messageOf(error) }] };
      }
    });
    const view = new NoteView(brains, this.services.anchors, await Promise.all(listings));
    await this.services.anchoring.caughtUp(brains);
    return view;
  }
}
