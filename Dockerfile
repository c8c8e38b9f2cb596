FROM python:3.13-slim AS build
RUN python -m venv /opt/blackfile
WORKDIR /source
COPY requirements/run.txt .
RUN /opt/blackfile/bin/pip install --no-cache-dir -r run.txt
COPY . .
RUN /opt/blackfile/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim
RUN useradd --system --uid 10001 blackfile && install -d -o blackfile -m 700 /data
COPY --from=build /opt/blackfile /opt/blackfile
ENV PATH=/opt/blackfile/bin:$PATH BLACKFILE_DATA=/data PYTHONUNBUFFERED=1
USER blackfile
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["blackfile", "serve", "--host", "0.0.0.0"]
