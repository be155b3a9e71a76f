#!/usr/bin/env node
// The `budgetron` command's entry: sets a checkout up, finds a Node that is new enough, and runs the built CLI.
import module from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileCache, modernNode, root } from './project.js';
import { relaunch } from './relaunch.js';
import { setUp } from './setup.js';

const args = process.argv.slice(2);
const hasCommand = args.length > 0 && !args[0].startsWith('-');
setUp(hasCommand ? ['main'] : ['main', 'renderer']);

// npm runs a script in the project's folder, but the user's paths are meant from their own.
const { INIT_CWD, npm_lifecycle_script: script } = process.env;
if (INIT_CWD && script?.startsWith('node main/launch/budgetron.js')) process.chdir(INIT_CWD);

// Worker threads and a relaunched Node learn of the cache from the environment.
process.env.NODE_COMPILE_CACHE ??= compileCache;

const node = modernNode();
if (node === process.execPath) {
  module.enableCompileCache();
  await import(pathToFileURL(path.join(root, 'dist/main/cli.js')).href);
} else relaunch(node, args);
