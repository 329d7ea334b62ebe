"""Recording a simulated run as a captioned GIF and a Markdown trace."""
