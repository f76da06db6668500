import { errorCode, Failure } from '../../io/failure.ts';

/** Awaits the `import()` of a package that only a user of `database_url` installs. */
export async function optionalPackage<Module>(name: string, loading: Promise<Module>): Promise<Module> {
  try {
    return await loading;
  } catch (cause) {
    // The build turns `import()` into `require`, whose code has no `ERR_`.
    if (!errorCode(cause)?.endsWith('MODULE_NOT_FOUND')) throw cause;
    throw new Failure('config', `\`database_url\` is set, but the package ${name} is not installed`, {
      fix: 'Run `npm install pg bullmq` where harness-ops is installed (with `-g` if it is global).',
      cause,
    });
  }
}
