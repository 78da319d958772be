/** A logger that keeps what it is told. */
export function recordingLog() {
  const entries = [];
  return {
    entries,
    info: (message, fields) => entries.push({ level: 'info', message, ...fields }),
    warn: (message, fields) => entries.push({ level: 'warn', message, ...fields }),
    error: (message, cause) => entries.push({ level: 'error', message, cause }),
  };
}
