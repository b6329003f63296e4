const base64 = (name: string) => btoa(String.fromCharCode(...new TextEncoder().encode(name)));

export const serviceId = (service: string) => `${base64(service)}.1`;

/** The id of a runtime or an MCP tool. */
export const memberId = (service: string, name: string) => `${serviceId(service)}_${base64(name)}`;
