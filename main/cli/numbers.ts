// Parsers for the options that take a number.
import { InvalidArgumentError } from 'commander';

export function toNumber(text: string): number {
  const value = text.trim() ? Number(text) : NaN;
  if (!Number.isFinite(value)) throw new InvalidArgumentError('It must be a number.');
  return value;
}

export function toPositive(text: string): number {
  if (toNumber(text) <= 0) throw new InvalidArgumentError('It must be above 0.');
  return toNumber(text);
}
