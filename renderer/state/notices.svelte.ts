// Short messages in the corner of the window, for what has no better place to be said.

export interface Notice {
  text: string;
  tone: 'good' | 'danger';
}

const SHOWN_FOR_MS = 4000;
const MOST_SHOWN = 3;

class Notices {
  list = $state.raw<Notice[]>([]);

  /** Good news leaves by itself; bad news stays until it is dismissed. */
  show(text: string, tone: Notice['tone'] = 'good'): void {
    const notice = { text, tone };
    this.list = [...this.list.filter((other) => other.text !== text), notice].slice(-MOST_SHOWN);
    if (tone === 'good') setTimeout(() => this.dismiss(notice), SHOWN_FOR_MS);
  }

  dismiss(notice: Notice): void {
    this.list = this.list.filter((other) => other !== notice);
  }
}

export const notices = new Notices();
