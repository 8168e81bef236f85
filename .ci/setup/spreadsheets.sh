# A real spreadsheet program, to read the gradebook back.
debian libreoffice-calc
