// What the server sends. A card is such as "8H", and a move such as "8H-F".

interface Board {
  base: string;
  foundations: string[][];
  columns: string[][];
  waste: string[];
  reserveTop: string | null;
  reserve: number;
  stock: number;
  movable: string[];
  draw: number;
  redealsLeft: number | null;
  score: number;
}

interface Step {
  move: string;
  words: string;
  board: Board;
}

interface Line {
  start: Board;
  steps: Step[];
}

interface Summary {
  id: string;
  rules: string;
  draw: number;
  changes: Partial<Rules>;
  position: string | null;
  number: number | null;
  difficulty: string | null;
  scheme: string;
  seed: string | null;
  moves: number;
  seconds: number;
  begun: number | null;
  won: boolean;
  unranked: "solver" | "repeat" | "custom" | null;
  outcome: "won" | "lost" | null;
}

interface Game extends Summary {
  board: Board;
  legal: string[];
  canUndo: boolean;
  canRedo: boolean;
}

/** What a hand plays on: the table, or the game of the JavaScript package's example. */
interface Playable extends EventTarget {
  view: import("./board.js").BoardView;
  game: Pick<Game, "id" | "board" | "legal" | "won">;
  play(move: string): void | Promise<void>;
  turnStock(): void | Promise<void>;
  inTurn(task: () => unknown): unknown;
}

interface Answer {
  game: Game;
  resumed?: boolean;
  words?: string;
  steps?: Step[];
  verdict?: "won" | "lost" | "unknown";
  move?: string;
  replay?: Line;
}

interface Rules {
  draw: number;
  passes: number | null;
  runs: string;
  take_back: boolean;
  base_cards: string;
  spaces: string;
}

interface Me {
  name: string | null;
  game: string | null;
  presets: Record<string, Rules>;
  offers: Record<string, Record<string, Offer>>;
}

/** What can be dealt under a preset and a draw. */
interface Offer {
  numbers: number;
  winnable: boolean;
  difficulties: string[];
}

interface Place {
  name: string;
  wins: number;
  seconds: number;
  moves: number;
}

interface Statistics {
  played: number;
  won: number;
  streak: number;
  longestStreak: number;
  ranked: number;
  seconds: number | null;
  moves: number | null;
}

/** The kind of deal that a player asks for. */
type Wish = Record<string, string | number | boolean | null>;

interface Point {
  x: number;
  y: number;
}

/** Where a card lies, and whether too little of it shows to be read. */
interface Spot extends Point {
  isFolded?: boolean;
}

interface Box extends Point {
  width: number;
  height: number;
}
