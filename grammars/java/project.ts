/** The release of Java that a Maven or a Gradle project is compiled for. */

function versionIn(text: string, setting: RegExp): string | null {
  const release = new RegExp(`(?:${setting.source})(?:1[._])?(\\d+)`).exec(text)?.[1];
  return release ? `${release}.0` : null;
}

export const projectFiles = {
  'pom.xml': (text: string) =>
    versionIn(text.replace(/<!--[^]*?-->/g, ''), /<(?:(?:maven\.compiler\.)?(?:release|source)|java\.version)>\s*/),
  ...Object.fromEntries(
    ['build.gradle', 'build.gradle.kts'].map((name) => [
      name,
      (text: string) =>
        versionIn(
          text.replace(/^\s*\/\/.*/gm, ''),
          /JavaLanguageVersion\.of\(\s*|sourceCompatibility\s*=?\s*(?:JavaVersion\.VERSION_|["'])?/,
        ),
    ]),
  ),
};
