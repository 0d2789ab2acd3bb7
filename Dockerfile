FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/veranda && /opt/veranda/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/veranda /opt/veranda
RUN useradd --system --home-dir /data veranda && install -d -o veranda -m 700 /data
ENV PATH=/opt/veranda/bin:$PATH VERANDA_DATA=/data PYTHONUNBUFFERED=1
USER veranda
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["veranda", "serve", "--host", "0.0.0.0"]
