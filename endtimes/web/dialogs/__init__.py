"""An action in the browser: its form, its sentence and its chance."""
