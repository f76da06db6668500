import { errorCode, Failure } from '../../io/failure.ts';

/** Awaits the `import()` of a package that only a user of `database_url` installs. */
export async function optionalPackage<Module>(name: string, loading: Promise<Module>): Promise<Module> {
  try {
    return await loading;
  } catch (cause) {
    if (errorCode(cause) !== 'ERR_MODULE_NOT_FOUND') throw cause;
    throw new Failure('config', `\`database_url\` is set, but the package ${name} is not installed`, {
      fix: 'Run `npm install pg bullmq` where harness-ops is installed (with `-g` if it is global).',
      cause,
    });
  }
}
