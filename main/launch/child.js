// The command's entry when the launcher has started it on a newer Node. It must not outlive the launcher.
process.once('disconnect', () => process.kill(process.pid, 'SIGTERM'));
process.channel?.unref();
// The launcher may have died while this process was starting.
if (!process.connected) process.exit(1);

await import(new URL('../../dist/main/cli.js', import.meta.url).href);
