import type { ReactNode } from 'react';
import type { BlockOf } from '../api/shapes.js';
import { agendaDays, dayText } from './agenda-days.js';
import { Card } from './card.js';

export function Agenda({ block }: { block: BlockOf<'agenda'> }): ReactNode {
  return (
    <Card title={block.title}>
      {block.events.length === 0 && <p className="day muted">Nothing is planned.</p>}
      {agendaDays(block.events).map(({ date, events }) => (
        <div key={date} className="day">
          <time dateTime={date}>
            {dayText(date, { weekday: 'short' })} <b>{dayText(date, { day: 'numeric' })}</b>{' '}
            {dayText(date, { month: 'short' })}
          </time>
          <ul>
            {events.map(({ title, time, location }, at) => (
              <li key={at}>
                <p className="item-title">{title}</p>
                <p className="muted small">{location ? `${time} · ${location}` : time}</p>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </Card>
  );
}
