/** Whether this is the pocket edition, which has no server. A build keeps only its own branches. */
export const IS_POCKET = import.meta.env.MODE === "pocket";
