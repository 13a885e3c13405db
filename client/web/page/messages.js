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
 *
 * @typedef {object} Solver
 * @property {string} name
 * @property {string} [summary]
 * @property {string} [build]
 * @property {Parameter[]} [parameters]
 * @property {Arguments} [example]
 * @property {string[]} [features]
 *
 * @typedef {object} Cell
 * @property {string} [x]
 * @property {string} [y]
 * @property {string} [width]
 * @property {string} [height]
 * @property {string} [label]
 * @property {string} [kind]
 * @property {string} [color]
 * @property {{x?: number, y?: number}[]} [outline]
 *
 * @typedef {{width?: string, height?: string, backdrop?: string, cells?: Cell[]}} Picture
 * @typedef {{steps?: string, cost?: string, deadEnd?: boolean, limit?: string, lowerBound?: string}} Distance
 * @typedef {{move: string, state?: string, cost?: string, remaining?: Distance, picture?: Picture}} LegalMove
 * @typedef {{move?: string}} Step
 * @typedef {{steps?: string, cost?: string, path?: Step[], truncated?: boolean}} Solution
 *
 * @typedef {object} Hint
 * @property {{number: string, move: string}} [illegal]
 * @property {string} [state]
 * @property {string} [cost]
 * @property {Distance} [remaining]
 * @property {LegalMove[]} [moves]
 * @property {Picture} [picture]
 * @property {Solution} [best]
 *
 * @typedef {object} Progress
 * @property {{statesExpanded?: string}} [statistics]
 * @property {string} [lowerBound]
 * @property {boolean} [weighted]
 * @property {{states?: string, maxStates?: string}} [table]
 *
 * @typedef {Distance & {outcome: string, pathOmitted?: boolean, best?: Solution}} SolveResult
 * @typedef {{arguments?: Arguments, steps?: string}} Level
 *
 * @typedef {object} Analysis
 * @property {Distance} [par]
 * @property {string} [solutions]
 * @property {string} [firstMoves]
 * @property {string} [bestFirstMoves]
 * @property {string} [states]
 * @property {string} [statesSeen]
 * @property {string} [deadEnds]
 * @property {{remaining?: Distance}} [farthest]
 *
 * @typedef {object} Responses  By method.
 * @property {{solvers?: Solver[]}} ListSolvers
 * @property {{solver: Solver}} DescribeSolver
 * @property {Hint} Hint
 * @property {{progress?: Progress, best?: Solution, result?: Hint}} StreamHint
 * @property {{progress?: Progress, best?: Solution, path?: Step[], result?: SolveResult}} Solve
 * @property {{par?: Distance, firstWasted?: string, firstWastedMove?: string}} Verify
 * @property {{levels?: Level[]}} Generate
 * @property {Analysis} Analyze
 * @property {{layers?: string[], result?: {limit?: string}}} Explore
 */

export {};
