import type { Attachment } from 'svelte/attachments';

/** Whether any of an element is on the screen, so that work which nobody sees can wait. */
export class InView {
  current = $state(false);

  readonly watch: Attachment = (element) => {
    const observer = new IntersectionObserver((entries) => {
      this.current = entries[entries.length - 1].isIntersecting;
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      this.current = false;
    };
  };
}
