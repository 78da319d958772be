const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/** `stem`, or else the first of `stem-2`, `stem-3` and so on that is not taken. */
export function freeName(stem: string, isTaken: (name: string) => boolean): string {
  let name = stem;
  for (let copy = 2; isTaken(name); copy++) name = `${stem}-${copy}`;
  return name;
}

/** Windows cannot hold a file that is named as one of its devices. `stem` is in lower case. */
export function isDeviceName(stem: string): boolean {
  return WINDOWS_DEVICE.test(stem);
}
