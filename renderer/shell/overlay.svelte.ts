/** What lies over the view. Only one thing does at a time. */
export const overlay = $state<{ open?: 'palette' | 'add-folder' | 'shortcuts' }>({});
