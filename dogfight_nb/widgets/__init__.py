"""The widgets that a notebook shows. Only this package imports a widget library."""
