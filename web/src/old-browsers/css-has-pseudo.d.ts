declare module "css-has-pseudo/browser" {
  export default function follow(root: Document, options: { observedAttributes: string[] }): void;
}
