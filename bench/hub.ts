/** The repository and revision by which Python's hub clients know a model. */
import type { Manifest } from '../src/inference/manifest';
export function hubName({ source }: Manifest) {
  return source.split('/resolve/');
}
