export const PROBE_REFUSAL = 'elbowroom: blocked [probe]: `elbowroom doctor` is testing the hook.';
