// Where rows come from, as the shells name it to the workbench.
export type FileOrigin = { kind: 'file'; name: string; path: string };
export type PipeOrigin = { kind: 'pipe'; name: string; stream: ReadableStream<Uint8Array> };
export type DataOrigin = FileOrigin | PipeOrigin | { kind: 'sample'; name: string; request: string };

/** The data set or model whose label and column types a file is read with. */
export type Like = { kind: 'dataset' | 'model'; id: number } | undefined;
