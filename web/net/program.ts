import { Signal } from '../ui/signal.ts';
import type { LoadingNotice } from './loading-notice.ts';
import { download, OutOfDate } from './site-files.ts';

const RETRY_MS = 2000;

/** One of the two programs of a published site's engine. It is downloaded once, however many workers run it. */
export class Program {
  private readonly name: string;
  private readonly progress = new Signal<number | Error>();
  private share = 0;
  private file: Promise<Blob> | undefined;

  constructor(name: 'sliders' | 'whole') {
    this.name = name;
  }

  /** Resolves to the compressed program. It keeps trying while the site is out of reach. */
  fetch(): Promise<Blob> {
    this.file ??= this.downloadUntilDone();
    return this.file;
  }

  /** Is `fetch` for a user who is waiting. */
  async fetchWith(notice: LoadingNotice): Promise<Blob> {
    notice.showProgress(this.share);
    const stopListening = this.progress.listen((news) => {
      if (news instanceof Error) notice.showFailure(news.message);
      else notice.showProgress(news);
    });
    return this.fetch().finally(stopListening);
  }

  private async downloadUntilDone(): Promise<Blob> {
    for (;;) {
      try {
        return await download(this.name, (share) => {
          this.share = share;
          this.progress.emit(share);
        });
      } catch (error) {
        if (error instanceof OutOfDate) throw error;
        this.progress.emit(error as Error);
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
