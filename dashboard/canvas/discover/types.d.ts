/** What the Discover tab asks and is told. `live/discovery/` is the other end. */

/** `Inquiry` in `scene/look.py`. */
interface Inquiry {
  colour: string;
  mapped: boolean;
  tab: "groups" | "classes";
  opened: string;
  /** A bit for each point, in base64. */
  selection: string;
  row: number | null;
  listed: "subject" | "all" | "next" | "suspects";
  search: string;
  sort: string;
  descending: boolean;
  start: number;
  checking: boolean;
}

interface Look {
  discover?: Inquiry | null;
}

interface Picture {
  /** Stands for these very points in an edit that names them by index. */
  among: number;
  /** Set only in Discover's picture, as are the two fields after it. */
  map: { ready: boolean; stage: string | null } | null;
  colourable: [key: string, title: string][];
  colouring: { key: string; codes: Uint8Array; names: string[]; ends: [string, string] | null };
}

interface Store {
  /** Whether Discover is on show in place of the panels: as a page, or in a lesson's step. */
  discovering?: boolean;
  /** The selected points, in ascending order. */
  selection?: Int32Array | null;
  /** The lasso that is being drawn, in the scene's units. */
  lasso?: Position[] | null;
}

interface Candidate {
  key: string;
  /** The most typical row, which an answer labels. */
  row: number;
  rows: Int32Array;
  reason: string;
  likely: boolean;
  /** The class that most of its rows have now, and that class again if it is an unknown one. */
  now: number;
  finder: number | null;
}

interface TableColumn {
  key: string;
  title: string;
  kind: "id" | "class" | "share" | "number" | "category" | "words" | "name";
  cells: any[];
}

/** The latest message on each of Discover's topics. */
interface Told {
  findings: {
    among: number;
    groups: Candidate[];
    likely: number;
    skipped: number;
    sizes: Record<number, number> | null;
  } | null;
  subject: { key: string; html: string } | null;
  lit: Int32Array | null;
  table: {
    total: number;
    start: number;
    rows: number[];
    row: number | null;
    /** Where that row is among all the listed ones. */
    place: number | null;
    images: (string | null)[];
    columns: TableColumn[];
  } | null;
  row: {
    row: number;
    title: string;
    image: string | null;
    texts: string[];
    values: [name: string, value: string][];
    class?: number;
    label: number;
  } | null;
  afterthoughts: {
    gists: Record<string, { text: string; images: (string | null)[] }>;
    suspects: number;
  } | null;
}
