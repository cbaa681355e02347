// The style sheets follow JupyterLab's mark for a dark theme. Here the system's choice sets it.
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
darkScheme.onchange = () => (document.body.dataset.jpThemeLight = String(!darkScheme.matches));
document.body.dataset.jpThemeLight = String(!darkScheme.matches);
