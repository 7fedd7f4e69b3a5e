// PyScript's `interpreter` setting names this module, which hands over the Pyodide that
// boot.js began to start before PyScript had loaded.
export const loadPyodide = () => globalThis.pannine.claimPython();
