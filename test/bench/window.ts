export async function window() {}
