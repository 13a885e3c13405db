// The parts of puzzled/v1/solver.proto that the page reads, as JSON. A field that has its default
// value is left out, and a 64-bit number is a string.

/**
 * @typedef {Record<string, string>} Arguments
 *
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} [help]
 * @property {string} [defaultValue]
 * @property {string[]} [choices]
 * @property {string} [type]
 * @property {boolean} [list]
 *
 * @typedef {object} Solver
 * @property {string} name
 * @property {string} [summary]
 * @property {string} [build]
 * @property {Parameter[]} [parameters]
 * @property {Arguments} [example]
 * @property {string[]} [features]
 * @property {{name: string}[]} [formats]
 *
 * @typedef {object} Cell
 * @property {string} [x]
 * @property {string} [y]
 * @property {string} [width]
 * @property {string} [height]
 * @property {string} [label]
 * @property {string} [kind]
 * @property {string} [color]
 * @property {Point[]} [outline]
 * @property {string} [id]
 * @property {number} [rgb]
 * @property {string} [symbol]
 *
 * @typedef {object} LegalMove
 * @property {string} move
 * @property {string} [state]
 * @property {string} [cost]
 * @property {Distance} [remaining]
 * @property {Picture} [picture]
 * @property {string} [label]
 * @property {{from?: string, to?: string, by?: Point}[]} [aims]
 *
 * @typedef {{x?: number, y?: number}} Point
 * @typedef {{width?: string, height?: string, backdrop?: string, cells?: Cell[], goal?: string}} Picture
 * @typedef {{steps?: string, cost?: string, deadEnd?: boolean, limit?: string, lowerBound?: string}} Distance
 * @typedef {{move?: string, cost?: string}} Step
 * @typedef {{steps?: string, cost?: string, path?: Step[]}} Solution
 *
 * @typedef {object} Hint
 * @property {{number: string, move: string}} [illegal]
 * @property {string} [state]
 * @property {string} [cost]
 * @property {Distance} [remaining]
 * @property {LegalMove[]} [moves]
 * @property {Picture} [picture]
 * @property {Picture} [goalPicture]
 * @property {Solution} [best]
 * @property {string[]} [walk]
 *
 * @typedef {object} Progress
 * @property {{statesExpanded?: string}} [statistics]
 * @property {string} [lowerBound]
 * @property {boolean} [weighted]
 * @property {{states?: string, maxStates?: string}} [table]
 *
 * @typedef {Distance & {outcome: string, best?: Solution}} SolveResult
 * @typedef {{arguments?: Arguments, steps?: string, moves?: string[], picture?: Picture, kept?: string[]}} Level
 * @typedef {{title?: string, arguments?: Arguments, error?: string}} ListedCase
 *
 * @typedef {object} Analysis
 * @property {Distance} [par]
 * @property {string} [solutions]
 * @property {string} [firstMoves]
 * @property {string} [bestFirstMoves]
 * @property {string} [states]
 * @property {string} [statesSeen]
 * @property {string} [deadEnds]
 * @property {boolean} [upToSymmetry]
 * @property {{remaining?: Distance}} [farthest]
 *
 * @typedef {object} Responses  By method.
 * @property {{solvers?: Solver[]}} ListSolvers
 * @property {{solver: Solver}} DescribeSolver
 * @property {Hint} Hint
 * @property {{progress?: Progress, best?: Solution, result?: Hint}} StreamHint
 * @property {{progress?: Progress, best?: Solution, path?: Step[], result?: SolveResult}} Solve
 * @property {{par?: Distance, remaining?: Distance, firstWasted?: string}} Verify
 * @property {{levels?: Level[], result?: object}} Generate
 * @property {{cases?: ListedCase[], result?: {limit?: string}}} ListCases
 * @property {Analysis} Analyze
 * @property {{layers?: string[], result?: {limit?: string, upToSymmetry?: boolean}}} Explore
 */

export {};
