import { find } from "./dom";

/** Shows one panel at a time. The address remembers which, so a reload keeps it. */
export class Tabs<Name extends string> {
  current: Name;

  constructor(
    private readonly names: readonly [Name, ...Name[]],
    opened: (byPointer: boolean) => void,
  ) {
    this.current = names.find((name) => location.hash === `#/${name}`) ?? names[0];
    this.mark();
    const open = (name: Name, byPointer: boolean) => {
      this.current = name;
      history.replaceState(null, "", `#/${name}`);
      this.mark();
      find(`#tab-${name}`).focus();
      opened(byPointer);
    };
    names.forEach((name, at) => {
      const tab = find(`#tab-${name}`);
      tab.onclick = () => open(name, true);
      tab.onkeydown = ({ key }) => {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
        if (step) open(names.at((at + step) % names.length) ?? name, false);
      };
    });
  }

  private mark(): void {
    for (const name of this.names) {
      const isOpen = name === this.current;
      Object.assign(find(`#tab-${name}`), { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
      find(`#${name}`).hidden = !isOpen;
    }
  }
}
