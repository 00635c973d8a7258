// Downloads the overlay, and says what is in it.

import { needs, save, send } from '../api.js';
import { banner, card, fill, h, plural } from '../dom.js';
import { checkbox, field, form, select, withDraft } from '../forms.js';

export default function overlayCard() {
  const outcome = h('div.stack', { role: 'status' });
  const download = async ({ format, changed }) => {
    const response = await send('/overlay', { format, changed: Boolean(changed) });
    const [rows, unchanged, earlier] = ['Rows', 'Unchanged', 'Earlier-Versions'].map((each) => Number(response.headers.get(`Nearkin-${each}`)));
    const automatic = unchanged > 0 && response.headers.get('Nearkin-Automatic') === 'true';
    if (rows > 0) await save(response, `overlay.${format}`);
    fill(outcome, banner([
      rows > 0 ? `Downloaded ${plural(rows, 'row')}.` : 'There is no row to download.',
      unchanged > 0 && `Left out: ${plural(unchanged, 'row')} that the last overlay had too.`,
      automatic && 'The automatic overlay of each run counts as the last one. For every row, untick “Only changed rows”.',
      earlier > 0 && `Each id has one row, which leaves out ${plural(earlier, 'earlier version')}.`,
    ].filter(Boolean).join(' '), rows === 0 || automatic ? 'warn' : ''));
  };
  return card('Overlay', 'The groups as a load file for a review platform.', withDraft('overlay', form('row', download,
    field('Format', select({ name: 'format' }, [['dat', 'Concordance (.dat)'], ['csv', 'CSV']])),
    checkbox('Only changed rows', { name: 'changed' }),
    h('button', { id: 'overlay', ...needs('overlay') }, 'Download'))), outcome);
}
