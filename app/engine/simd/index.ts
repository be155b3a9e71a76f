// The engine's inner loops, in AssemblyScript. Every usize is a byte address in the engine's memory.
export * from './bits';
export * from './products';
export * from './rank-one';
export * from './singles';
export * from './smo';
export * from './tiles';
export * from './transforms';
export * from './triangular';
export * from './vectors';
export * from './waves';
