// Nx requires a generator, and tsx lets this one be TypeScript.
module.exports = async (tree, options) => {
  const { tsImport } = await import('tsx/esm/api');
  const { newAgent } = await tsImport('./src/new-agent.ts', __filename);
  return newAgent(tree, options);
};
