// Which libraries are open in one wasm instance, and under which ids.
//
// A library is closed when it has been garbage collected. That is not enough, because no finalizer
// runs during a synchronous loop, which may make any number of libraries. So a new library is on
// trial, and when too many are, the oldest is closed to make room. One that is used again after
// that is long-lived: it is reopened, and stays open. Nothing here runs during a render.

/** Where a library is open. It holds no instance, so that an idle library pins no wasm memory. */
export interface Address {
  /** The instance's serial number, or `CLOSED`. */
  serial: number;
  /** What the wasm's exports know the library by. */
  readonly id: number;
  /** For overrides, the base's kept strings, from which theirs are removed on closing. */
  readonly sharedStrings: string[] | undefined;
}

/** No instance has this serial number. */
export const CLOSED = -1;

/** How many libraries may be on trial: many while they take little memory, and otherwise few. */
const MOST_ON_TRIAL = 2048;
const MOST_ON_TRIAL_IF_LARGE = 128;

export class OpenLibraries {
  /** Oldest first. */
  readonly #onTrial = new Set<Address>();
  readonly #freeIds: number[] = [];
  #nextId = 0;
  /** Some edge runtimes have none. There, the limits above and the instance's size bound memory. */
  readonly #finalizers: FinalizationRegistry<Address> | undefined;

  readonly #close: (address: Address) => void;

  /** @param close Frees a library. */
  constructor(close: (address: Address) => void) {
    this.#close = close;
    if (typeof FinalizationRegistry !== "function") return;
    this.#finalizers = new FinalizationRegistry((address) => this.close(address));
  }

  get isEmpty(): boolean {
    return this.#freeIds.length === this.#nextId;
  }

  /** An id for the wasm's `open`, which frees whatever had it. Follow with `add` or `releaseId`. */
  takeId(isNew: boolean, memoryIsLarge: boolean): number {
    if (isNew && this.#onTrial.size >= (memoryIsLarge ? MOST_ON_TRIAL_IF_LARGE : MOST_ON_TRIAL)) {
      const [oldest] = this.#onTrial;
      if (oldest!.sharedStrings === undefined) this.#remove(oldest!);
      else this.close(oldest!);
    }
    return this.#freeIds.pop() ?? this.#nextId++;
  }

  /** Makes a library on trial the newest, so that it outlasts the overrides that are put on it. */
  renew(address: Address): void {
    if (this.#onTrial.delete(address)) this.#onTrial.add(address);
  }

  releaseId(id: number): void {
    this.#freeIds.push(id);
  }

  add(library: object, address: Address, isNew: boolean): void {
    if (isNew) this.#onTrial.add(address);
    this.#finalizers?.register(library, address, address);
  }

  close(address: Address): void {
    this.#remove(address);
    this.#close(address);
  }

  #remove(address: Address): void {
    address.serial = CLOSED;
    this.#onTrial.delete(address);
    this.#finalizers?.unregister(address);
    this.releaseId(address.id);
  }
}
