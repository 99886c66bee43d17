// What the server sends. A card is such as "8H", and a move such as "8H-F".

interface Board {
  base: string;
  foundations: string[][];
  columns: string[][];
  waste: string[];
  reserveTop: string | null;
  reserve: number;
  stock: number;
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

interface Game {
  id: string;
  rules: string;
  draw: number;
  number: number | null;
  difficulty: string | null;
  scheme: string;
  seed: string | null;
  board: Board;
  legal: string[];
  moves: number;
  canUndo: boolean;
  canRedo: boolean;
  seconds: number;
  won: boolean;
  unranked: "solver" | "repeat" | null;
}

interface Answer {
  game: Game;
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
type Wish = Record<string, string | number | boolean>;

interface Point {
  x: number;
  y: number;
}

interface Box extends Point {
  width: number;
  height: number;
}
