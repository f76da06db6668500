// For a checkout that is its own workspace. `harness-ops service pm2` prints this file for any other.
const { join } = require('node:path');

module.exports = {
  apps: [
    {
      name: 'harness-ops',
      cwd: join(__dirname, '..'),
      // Node itself is the script, which spares the memory of pm2's wrapper.
      script: process.execPath,
      interpreter: 'none',
      args: ['dist/cli.js', 'daemon'],
      wait_ready: true,
      listen_timeout: 60_000,
      // Only the daemon is signalled, and it has time to finish a publish in flight.
      treekill: false,
      kill_timeout: 180_000,
      exp_backoff_restart_delay: 200,
      // Never give up: the daemon tells the operator when it keeps crashing.
      max_restarts: 1_000_000,
    },
  ],
};
