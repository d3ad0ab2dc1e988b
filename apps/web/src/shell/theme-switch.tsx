import { Monitor, Moon, Sun } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useState } from 'react';

const THEME = 'baton.theme';
const THEMES = { system: Monitor, light: Sun, dark: Moon };

export function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(() => localStorage.getItem(THEME) ?? 'system');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(THEME, theme);
  }, [theme]);
  return Object.entries(THEMES).map(([name, Icon]) => (
    <button
      key={name}
      type="button"
      className="icon-button"
      aria-label={`Use the ${name} theme`}
      title={`Use the ${name} theme`}
      aria-pressed={name === theme}
      onClick={() => setTheme(name)}
    >
      <Icon />
    </button>
  ));
}
