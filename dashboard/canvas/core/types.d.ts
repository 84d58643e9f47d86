/** What the server sends, and what the canvas keeps. Only the type checker reads this file. */

type Position = [number, number];
type Edit = { op: string; [field: string]: any };
type Tool = "label" | "select" | "draw" | "erase" | "move";
type SceneClass = { id: number; name: string; known: boolean };
type View = { centre: Position; span: Position; epoch: number };
type PointImage = { shape: [number, number]; ink: Uint8Array };
/** A setting's name, or the ids of an entry of P. */
type Target = string | number[];
type Notice = { text: string; remedy?: string; edits?: Edit[] };

/** `Look` in `scene/look.py`: what the server needs to know in order to paint. */
interface Look {
  size: Position;
  view: View | null;
  overlays: string[];
  enlarged: number | null;
  focus: number;
  chart: string;
  counting: boolean;
  swept: number[][];
  played?: Target;
  step?: string;
  figure?: Record<string, number>;
}

/** `catalogue` in `live/controls.py`. */
interface Catalogue {
  generators: {
    name: string;
    title: string;
    noise: number;
    maxNoise: number;
    points: Float32Array;
    truth: Uint8Array;
  }[];
  examples: Record<string, string>;
  methods: Record<string, string>;
  styles: { colour: string; shape: string }[];
  noEvidence: string;
  maxNameLength: number;
}

/** `state` in `live/controls.py`: the scene as the controls show it. */
interface State {
  points: number;
  classes: (SceneClass & { labels: number })[];
  P: number[][];
  eigenvalues: number[];
  presets: Record<string, boolean>;
  settings: { mode: string; panels: string[]; [name: string]: any };
  panels: { pinned: boolean; difference: string }[];
  /** The scale of σ, for the Gaussian graph. */
  width: number | null;
  recipe: { name: string; size: number; noise: number; seed: number } | null;
  title: string;
  projection: string | null;
  features: number;
  multilabel: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** One method's result. Without one, it has only a name and a message. */
interface Panel {
  name: string;
  error: number | null;
  rho: number[] | null;
  message?: string | null;
  /** A class id for each point. */
  predicted?: Uint8Array;
  /** A class id and a strength for each cell of the grid. */
  classes?: Uint8Array;
  strength?: Uint8Array;
  seeds?: [row: number, id: number][];
  /** The labelled rows that the other labels contradict. */
  suspects?: Int32Array;
  mistakes?: Uint8Array;
  prototypes?: Float64Array;
  /** A pinned panel's own, in place of the picture's. */
  edges?: Int32Array | false;
}

/** `Painter.paint` in `live/picture.py`. Each message holds only the parts that have changed. */
interface Picture {
  view: View;
  fitted: View;
  extent: number;
  window: [left: number, right: number, bottom: number, top: number];
  grid: [columns: number, rows: number];
  /** Pairs of coordinates. */
  points: Float64Array;
  labels: { rows: Int32Array; ids: Uint8Array; negative: Uint8Array };
  labelled: number;
  /** Pairs of rows. */
  edges: Int32Array | null;
  unknown: number[];
  conflicts: number[];
  automatic: Record<string, number | null>;
  blocked: string | null;
  first: boolean;
  panels: Panel[];
  /** The panels that still show an earlier scene, and whether any of them is on screen. */
  behind: number[];
  partial: boolean;
  /** The scene's revision and the last edit that it includes, once there is a solved picture. */
  revision?: number;
  acknowledged?: number;
}

/** `describe_point` in `live/inspection.py`. */
interface Inspection {
  at: Position;
  revision: number;
  facts: string[];
  image: PointImage | null;
  columns: number[];
  methods: {
    name: string;
    responses: Record<number, [share: number | null, response: number]>;
    winners: number[];
  }[];
}

/** `catalogue`, `state` and `picture` are null until the server's first answer. */
interface Store {
  catalogue: Catalogue;
  state: State;
  picture: Picture;
  look: Look;
  tool: Tool;
  brush: { radius: number; density: number; truth: boolean };
  /** The panel that fills the stage. */
  enlarged: number | null;
  /** Where the pointer or the keyboard's cursor is, in the scene's units. */
  cursor: Position | null;
  /** The point under it, its row, and the plot in which it was found. */
  hovered: Position | null;
  hoveredRow: number | null;
  hoveredIn: HTMLElement | null;
  place: string;
  dark: boolean;
}

/** The element that `el` builds from a spec such as `div.row.wide`. */
type Built<Spec> = Spec extends `${infer Tag}.${string}`
  ? Built<Tag>
  : Spec extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Spec]
    : HTMLElement;

interface Window {
  Plotly: any;
}
