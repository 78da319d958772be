import type { Framework } from './reading/framework';

export const symfony: Framework = {
  id: 'symfony',
  families: ['php'],
  mentions: /#\[Route\(/,
  controllers: { prefix: /^Route$/, route: /^Route$/ },
};
