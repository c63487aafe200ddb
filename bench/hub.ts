import type { Manifest } from '../src/platform/models/manifest';

/** The repository and revision by which Python's hub clients know a model. */
export function hubName({ source }: Manifest) {
  return source.split('/resolve/');
}
