SystemCall "true";
