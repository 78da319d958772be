/** The second click of a double click would land on whatever the first has put in the button's place. */
export function once(act: () => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) act();
  };
}
