// What squall puts in a page. docs/results.md describes the same JSON.

type Status = "pass" | "fail" | "error";
type Child = Node | string | false | null | undefined;

interface Frame {
  name: string;
  at: number;
  status: Status;
  reason: string;
  description: string;
  flip_mean: number | null;
  ms: Record<string, number>;
  observed: Record<string, number | null>;
  non_finite: boolean;
  pixels_hash: string;
  redraw?: string;
  pictures: { golden?: string; actual?: string; heatmap?: string };
}

interface Measure {
  name: string;
  at: number;
  status: Status;
  reason: string;
  value: number | null;
  min: number | null;
  max: number | null;
}

interface Series {
  name: string;
  points: [number, number | null][];
}

interface Clip {
  frame: string;
  strip: string;
  count: number;
  fps: number;
}

interface Scene {
  name: string;
  status: Status;
  description: string;
  error: string;
  cached: boolean;
  date: string;
  approve: string;
  notes: string[];
  frames: Frame[];
  measures: Measure[];
  findings: { status: Status; reason: string }[];
  weather: Series[];
  ripples: Series[];
  clips: Clip[];
}

interface Run {
  status: Status;
  summary: string;
  date: string;
  squall: string;
  against?: string;
  revision: { commit: string; subject: string; dirty: boolean };
  device: { name?: string; driver?: string; cpu?: string };
  scenes: Scene[];
}

interface Provenance {
  commits: { commit: string; author: string; date: string; subject: string }[];
  uncommitted: boolean;
}

interface Approvals {
  since: string;
  goldens: (Provenance & { path: string; change: string; before: string; after: string })[];
  loosened: (Provenance & { scene: string; check: string; before: string; after: string })[];
  notes: string[];
}

interface RunPage {
  format: "squall-report";
  made: number;
  live: boolean;
  approve: string;
  run: Run;
  approvals?: Approvals;
}

interface Entry {
  folder: string;
  run: Run;
}

interface IndexPage {
  format: "squall-index";
  reports: Entry[];
}

/** A picture's address, and what to call it. */
interface Shown {
  src: string;
  label: string;
}
