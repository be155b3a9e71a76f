// The renderer knows files by token alone, so it can name no path that the user did not pick.
import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { PickedFile, ReadyFile } from '../../app/contract.ts';
import { InputError } from '../../app/core/errors.ts';
import { MODEL_EXTENSION } from '../../app/models/model.ts';
import { isModelFile, PREAMBLE_BYTES } from '../../app/models/model-file.ts';
import { readHead, writeAtomically } from '../disk.ts';
import type { FileOrigin } from '../origins.ts';

const LONGEST_STEM = 60;

/** A name that every file system takes, from the user's own text. */
function safeStem(text: string): string {
  const plain = [...text.replace(/[^\p{L}\p{N}+=,._()-]+/gu, ' ')].slice(0, LONGEST_STEM).join('');
  return plain.replace(/^[ .-]+|[ .]+$/g, '') || 'untitled';
}

export class Files {
  private readonly scratch: () => string;
  private readonly picked = new Map<string, FileOrigin>();
  private readonly ready = new Map<string, string>();
  /** The uploads, which unlike other picked files are not the user's own. */
  private readonly copies = new Map<string, string>();

  constructor(scratch: () => string) {
    this.scratch = scratch;
  }

  /** For a path that the user picked, dropped or typed. */
  async adopt(file: string, name = path.basename(file)): Promise<PickedFile> {
    const isModel = isModelFile(await readHead(file, PREAMBLE_BYTES, name)) || name.endsWith(MODEL_EXTENSION);
    const token = randomUUID();
    this.picked.set(token, { kind: 'file', path: file, name });
    return { token, name, kind: isModel ? 'model' : 'data' };
  }

  async upload(name: string, bytes: AsyncIterable<Uint8Array>): Promise<PickedFile> {
    const file = this.reserve('upload');
    await writeAtomically(file, bytes);
    const picked = await this.adopt(file, name);
    this.copies.set(picked.token, file);
    return picked;
  }

  originOf(token: string): FileOrigin {
    const origin = this.picked.get(token);
    if (!origin) throw new InputError('That file is no longer open. Pick it again.', 'file');
    return origin;
  }

  /** A path for a worker to write to, in a folder of its own. */
  reserve(title: string, extension = ''): string {
    const folder = path.join(this.scratch(), randomUUID());
    mkdirSync(folder);
    return path.join(folder, safeStem(title) + extension);
  }

  /** Hands a written file to the renderer. */
  offer(file: string): ReadyFile {
    const token = randomUUID();
    this.ready.set(token, file);
    return { token, name: path.basename(file) };
  }

  /** Forgets a picked or an offered file, and removes it if it is in the scratch folder. */
  release(token: string): void {
    const file = this.copies.get(token) ?? this.ready.get(token);
    for (const files of [this.picked, this.copies, this.ready]) files.delete(token);
    if (!file) return;
    rmSync(file, { force: true });
    if (!readdirSync(path.dirname(file)).length) rmSync(path.dirname(file), { recursive: true });
  }

  /** For when no page is left that could use them. */
  releaseUploads(): void {
    for (const token of this.copies.keys()) this.release(token);
  }

  /** Where an offered file is, for a shell to save it. */
  pathOf(token: string): string {
    const file = this.ready.get(token);
    if (!file) throw new InputError('That file is no longer ready. Export it again.');
    return file;
  }
}
