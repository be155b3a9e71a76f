import fc from 'fast-check';

fc.configureGlobal({ seed: 20_080_705, numRuns: 40 });
